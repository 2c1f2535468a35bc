/** The one file that imports the YAML library. */
export {
  COLLECTION_STYLE,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
} from "npm:js-yaml@^5.3.0";
export type { Event, ScalarEvent } from "npm:js-yaml@^5.3.0";
