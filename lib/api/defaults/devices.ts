/** Defaults of resource.k8s.io. The fields of alpha features that the API server drops are dropped here too. */
import type { Fields } from "../../base/records.ts";
import type { DeviceWish, ResourceSlice } from "../types.ts";
import type { Defaulters } from "./defaulter.ts";

const dropping = (...names: string[]) => (struct: object): void => {
  for (const name of names) delete (struct as Fields)[name];
};

function defaultWish(wish: DeviceWish): void {
  wish.allocationMode ||= "ExactCount";
  if (wish.allocationMode === "ExactCount") wish.count ||= 1;
  dropping("capacity")(wish);
}

function dropFromSlice(spec: ResourceSlice["spec"]): void {
  dropping("perDeviceNodeSelection", "sharedCounters")(spec);
  for (const device of spec.devices ?? []) {
    dropping("taints", "consumesCounters", "nodeName", "nodeSelector", "allNodes")(device);
    dropping("bindsToNode", "bindingConditions", "bindingFailureConditions", "allowMultipleAllocations")(
      device,
    );
    Object.values(device.capacity ?? {}).forEach(dropping("requestPolicy"));
  }
}

export const DEVICE_DEFAULTS: Defaulters = {
  "resource.v1.DeviceClassSpec": dropping("extendedResourceName"),
  "resource.v1.DeviceSubRequest": defaultWish,
  "resource.v1.ExactDeviceRequest": defaultWish,
  "resource.v1.ResourceSliceSpec": dropFromSlice,
};
