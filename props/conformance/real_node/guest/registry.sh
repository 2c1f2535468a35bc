#!/bin/sh
# A CGI program that stands for every registry: whatever name is pulled, the manifest is the same.
cd /srv/registry/blobs || exit
case $PATH_INFO in
*/manifests/*) digest=$(cat ../manifest-digest) ;;
*) digest=${PATH_INFO##*/} ;;
esac
printf '%s\r\n' "Content-Type: application/vnd.oci.image.manifest.v1+json" \
  "Docker-Content-Digest: $digest" "Content-Length: $(wc -c <"$digest")" ""
[ "$REQUEST_METHOD" = HEAD ] || exec cat "$digest"
