import type { AnySuite } from "../suite.ts";

export const SUITES: AnySuite[] = [];
