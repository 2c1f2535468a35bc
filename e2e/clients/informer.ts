/**
 * Follows a rollout with an informer of the official JavaScript client, and prints what it heard as JSON.
 * It is a program of its own, run without the lock file, so that nothing else needs the package.
 */
import * as k8s from "npm:@kubernetes/client-node@1.4.0";

const config = new k8s.KubeConfig();
config.loadFromFile(Deno.args[0]);
const [core, apps] = [config.makeApiClient(k8s.CoreV1Api), config.makeApiClient(k8s.AppsV1Api)];
const [namespace, name, replicas] = ["default", "web", Number(Deno.args[1])];
const list = () => core.listNamespacedPod({ namespace });
const { resourceVersion: since } = (await list()).metadata!;

const heard: string[] = [];
const informer = k8s.makeInformer(config, `/api/v1/namespaces/${namespace}/pods`, list);
for (const [verb, type] of [["add", "ADDED"], ["update", "MODIFIED"], ["delete", "DELETED"]] as const) {
  informer.on(verb, ({ metadata }) => heard.push(`${type} ${metadata!.name} ${metadata!.resourceVersion}`));
}
informer.on("error", (error) => {
  throw error;
});
await informer.start();

const body = (image: string): k8s.V1Deployment => ({
  metadata: { name },
  spec: {
    replicas,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: { containers: [{ name, image }] } },
  },
});

async function rolledOut(image: string): Promise<void> {
  const isNew = ({ spec, status }: k8s.V1Pod) =>
    spec!.containers[0].image === image && status!.phase === "Running";
  while (informer.list().length !== replicas || !informer.list().every(isNew)) {
    await new Promise((wake) => setTimeout(wake, 20));
  }
}

await apps.createNamespacedDeployment({ namespace, body: body("web:1") });
await rolledOut("web:1");
await apps.replaceNamespacedDeployment({ namespace, name, body: body("web:2") });
await rolledOut("web:2");
const versions = (pods: readonly k8s.V1Pod[]) => pods.map(({ metadata }) => metadata!.resourceVersion).sort();
const listed = versions((await list()).items);
console.log(JSON.stringify({ since, heard, listed, cached: versions(informer.list()) }));
Deno.exit();
