/** Why the site cannot be built. */
export class SiteError extends Error {
  override name = "SiteError";
}
