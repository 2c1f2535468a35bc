export {
  base64Decode,
  base64Encode,
  BinaryReader,
  BinaryWriter,
  WireType,
} from "npm:@bufbuild/protobuf@2.17.0/wire";
