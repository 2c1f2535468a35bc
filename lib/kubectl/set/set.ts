/** `kubectl set` */
import type { Command } from "../framework/command.ts";
import { setEnvCommand } from "./env.ts";
import { setImageCommand } from "./image.ts";
import { setResourcesCommand } from "./resources.ts";

export const setCommands: Command[] = [setImageCommand, setResourcesCommand, setEnvCommand];
