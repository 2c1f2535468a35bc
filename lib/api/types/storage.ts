import type { KubeObject, LabelSelector } from "./meta.ts";

/** A CSIDriver. */
export interface CSIDriver extends KubeObject {
  /** Whether its volumes are attached to a node, and whether it publishes how much room it has. */
  spec: { attachRequired?: boolean; storageCapacity?: boolean };
}

/** A CSINode, which has the name of its Node. */
export interface CSINode extends KubeObject {
  /** The node's drivers, and how many volumes each can have there. */
  spec: { drivers?: { name: string; nodeID: string; allocatable?: { count?: number } }[] | null };
}

/** A CSIStorageCapacity. */
export interface CSIStorageCapacity extends KubeObject {
  /** The class that it has room for. */
  storageClassName: string;
  /** The nodes that reach the storage. Without it, none does. */
  nodeTopology?: LabelSelector;
  /** The room that is left. */
  capacity?: string;
  /** The largest volume that can be made. It outranks `capacity`. */
  maximumVolumeSize?: string;
}

/** A VolumeAttachment. */
export interface VolumeAttachment extends KubeObject {
  /** Which driver attaches which volume to which node. */
  spec: { attacher: string; nodeName: string; source: { persistentVolumeName?: string } };
}
