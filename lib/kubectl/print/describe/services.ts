/** Describes services, with the pods behind them. */
import { formatSelector } from "../../../api/matching/selectors.ts";
import { isServing, lastingContainers } from "../../../api/pods.ts";
import type { IntOrString, Pod, Service } from "../../../api/types.ts";
import { list } from "../../../client/calls.ts";
import { formatLabels, NONE, UNSET } from "../columns/column.ts";
import type { Context } from "./context.ts";
import { field, heading, type Lines, optional } from "./layout.ts";

const ENDPOINTS_SHOWN = 3;

export function describeService(service: Service, { client }: Context): Lines {
  const { metadata, spec = {} } = service;
  const labelSelector = formatSelector({ matchLabels: spec.selector });
  const pods = spec.selector
    ? list(client, "Pod", metadata.namespace, { labelSelector }).filter(isServing)
    : [];
  return [
    heading(service),
    field("Selector", formatLabels(spec.selector)),
    field("Type", spec.type),
    optional("IP Family Policy", spec.ipFamilyPolicy),
    field("IP Families", spec.ipFamilies?.join(",") ?? NONE),
    field("IP", spec.clusterIP),
    field("IPs", spec.clusterIPs?.join(",") ?? NONE),
    optional("External IPs", spec.externalIPs?.join(",")),
    optional("External Name", spec.externalName),
    spec.ports?.map(({ name = UNSET, port, targetPort = port, nodePort, protocol }) => [
      field("Port", `${name}\t${port}/${protocol}`),
      field("TargetPort", `${targetPort}/${protocol}`),
      nodePort !== undefined && field("NodePort", `${name}\t${nodePort}/${protocol}`),
      field("Endpoints", spec.selector ? endpoints(pods, targetPort) : NONE),
    ]),
    field("Session Affinity", spec.sessionAffinity),
    optional("External Traffic Policy", spec.externalTrafficPolicy),
    optional("Internal Traffic Policy", spec.internalTrafficPolicy),
  ];
}

function endpoints(pods: Pod[], target: IntOrString): string {
  const addresses = pods.flatMap(({ spec, status }) => {
    const port = typeof target === "number"
      ? target
      : lastingContainers(spec).flatMap(({ ports = [] }) => ports).find(({ name }) => name === target)
        ?.containerPort;
    return port && status?.podIP ? [`${status.podIP}:${port}`] : [];
  });
  const more = addresses.length - ENDPOINTS_SHOWN;
  return addresses.slice(0, ENDPOINTS_SHOWN).join(",") + (more > 0 ? ` + ${more} more...` : "");
}
