/**
 * Generators for properties about your own manifests, and the fast-check that they were made with. All that they
 * generate is valid, and shrinks towards less. lessons/25-write-your-own-property.md shows them in use.
 *
 * @module
 */
export { fc } from "./props/arbitraries/published_fast_check.ts";
export {
  clusters,
  nodeOf,
  nodes,
  pods,
  resourceRequirements,
  taints,
  tolerations,
} from "./props/arbitraries/published.ts";
