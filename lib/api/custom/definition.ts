/** The fields of a CustomResourceDefinition. */
import type { Condition, KubeObject } from "../types.ts";
import type { Schema } from "./schema.ts";

export interface DefinedNames {
  kind: string;
  listKind?: string;
  plural: string;
  singular?: string;
  shortNames?: string[];
  categories?: string[];
}

export interface ScalePaths {
  specReplicasPath: string;
  statusReplicasPath: string;
  labelSelectorPath?: string;
}

export interface PrinterColumn {
  name: string;
  type: string;
  format?: string;
  description?: string;
  priority?: number;
  jsonPath: string;
}

export interface DefinedVersion {
  name?: string;
  served?: boolean;
  storage?: boolean;
  deprecated?: boolean;
  deprecationWarning?: string;
  subresources?: { status?: object; scale?: ScalePaths };
  schema?: { openAPIV3Schema?: Schema };
  additionalPrinterColumns?: PrinterColumn[];
  selectableFields?: { jsonPath?: string }[];
}

export interface Definition extends KubeObject {
  spec: {
    group?: string;
    scope?: string;
    names: DefinedNames;
    versions?: DefinedVersion[];
    conversion?: { strategy?: string };
  };
  status?: { acceptedNames?: DefinedNames; conditions?: Condition[]; storedVersions?: string[] };
}
