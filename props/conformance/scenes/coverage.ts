/** Says what stands in for each scene that the replay of its lesson leaves out, wholly or in part. */
import type { Scene } from "./scenes.ts";

/** The strongest first. A scene that has several counts under the first. */
const MEANS = {
  case: "a case on a real node",
  story: "a story on the control plane",
  trace: "an autoscaler trace",
  reason: "not compared, for a stated reason",
};

export interface Cover {
  scene: string;
  means: keyof typeof MEANS;
  /** The name of the case, story or trace, or the reason. */
  by: string;
}

export function faultsIn(scenes: Scene[], covers: Cover[]): string[] {
  const named = (name: string): Scene | undefined => scenes.find((scene) => scene.name === name);
  const coversOf = (name: string): Cover[] => covers.filter(({ scene }) => scene === name);
  return [
    ...scenes.filter(({ name, needs }) => needs.length > 0 && coversOf(name).length === 0)
      .map(({ name }) => `${name} has a needs: fence, and no case, story, trace or reason`),
    ...covers.filter(({ scene }) => !named(scene))
      .map(({ scene, means, by }) => `The ${means} "${by}" names ${scene}, and there is no such scene`),
    ...covers.filter(({ scene, means }) =>
      means === "reason" && (named(scene)?.needs.length === 0 || coversOf(scene).length > 1)
    ).map(({ scene }) => `${scene} is compared, so delete the reason why it is not`),
  ];
}

/** The rows of a table: the means, its scenes, and their commands that need a kubelet and that need time. */
export function tally(scenes: Scene[], covers: Cover[]): (string | number)[][] {
  const meansOf = ({ name }: Scene): string | undefined =>
    Object.keys(MEANS).find((means) => covers.some((cover) => cover.scene === name && cover.means === means));
  return Object.entries(MEANS).map(([means, label]) => {
    const own = scenes.filter((scene) => scene.needs.length > 0 && meansOf(scene) === means);
    const needs = own.flatMap((scene) => scene.needs);
    const kubelet = needs.filter((need) => need === "kubelet").length;
    return [label, own.length, kubelet, needs.length - kubelet];
  });
}
