/** A world behind a port: the API, the `podlab` commands and the live map, each behind its guards. */
import type { World } from "../../world/world.ts";
import { handlerOf } from "../handler.ts";
import { makeIdentity } from "./certificate.ts";
import { startClock } from "./clock.ts";
import { denial, foreignness, newSecret, presents } from "./guards.ts";
import type { Access } from "./kubeconfig.ts";
import { listen, LOOPBACK } from "./listener.ts";
import { COMMAND_PATH, PICTURE_PATH } from "./wire.ts";

export interface RunningServer extends Access {
  /** Its key opens the map and nothing else, as it travels without TLS. */
  mapUrl: string;
  close(): Promise<void>;
}

export interface ServerOptions {
  port: number;
  speed: number;
  /** Other code uses the world without a request, so its clock must stay close to the present unasked. */
  isShared?: boolean;
}

const SHARED_TICK_MS = 1000;

export async function startServer(
  world: World,
  { port, speed, isShared }: ServerOptions,
): Promise<RunningServer> {
  const identity = await makeIdentity();
  const [token, mapKey] = [newSecret(), newSecret()];
  const api = handlerOf(world);
  world.hooks.zeroTtlSeconds = Math.ceil(3 * speed);
  const clock = startClock(world, speed, reportBug);

  const route = async (request: Request): Promise<Response> => {
    const objection = foreignness(request);
    if (objection) return denial(403, "Forbidden", objection);
    const { protocol, pathname, searchParams } = new URL(request.url);
    const isSecure = protocol === "https:";
    if (!isSecure && pathname === "/") return (await import("./page.ts")).answerPage();
    if (!isSecure && pathname !== PICTURE_PATH) {
      return denial(400, "BadRequest", "the API is served over HTTPS only: use the kubeconfig");
    }
    if (!presents(request, isSecure ? token : mapKey)) return denial(401, "Unauthorized", "Unauthorized");
    clock.catchUp();
    if (pathname === PICTURE_PATH) return (await import("./page.ts")).answerPicture(world, searchParams);
    if (pathname === COMMAND_PATH) return (await import("./commands.ts")).answerCommand(world, request);
    return api(request);
  };
  const answer = (request: Request): Promise<Response> =>
    route(request).catch((error) => {
      reportBug(error);
      return denial(500, "InternalError", `Podlab failed: ${error}`);
    }).finally(clock.replan);

  const listener = await listen(port, identity, answer).catch((error) => {
    clock.stop();
    throw error;
  });
  const ticks = isShared && speed > 0 ? setInterval(clock.catchUp, SHARED_TICK_MS) : undefined;
  return {
    url: `https://${LOOPBACK}:${listener.port}`,
    mapUrl: `http://${LOOPBACK}:${listener.port}/#${mapKey}`,
    certificate: identity.cert,
    token,
    close(): Promise<void> {
      clearInterval(ticks);
      clock.stop();
      return listener.close();
    },
  };
}

function reportBug(error: unknown): void {
  console.error("podlab serve met a bug of its own, and goes on:", error);
}
