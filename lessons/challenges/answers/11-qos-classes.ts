import { testChallenge } from "../testing.ts";

const replace = (edit: string): string => `sed '${edit}' db.yaml | kubectl replace --force -f -`;
const migrate = (limits: string): string =>
  `s/name: migrate,/name: migrate, resources: { limits: { ${limits} } },/`;

testChallenge(11, {
  right: {
    "smaller limits under another name": `sed '${
      migrate("cpu: 100m, memory: 64Mi")
    }; s/{ name: db }/{ name: db2 }/' db.yaml | kubectl apply -f -`,
    "resources for the whole pod": replace(
      "s/^spec:/spec:\\n  resources: { limits: { cpu: 500m, memory: 1Gi } }/",
    ),
  },
  wrong: {
    "only respelling the numbers": {
      script: replace("s/0.5/500m/; s/1024Mi/1Gi/"),
      fails: "Guaranteed",
    },
    "dropping the init container": {
      script: replace("s/.*initContainers.*//; s/.*migrate.*//"),
      fails: "init container",
    },
    "a larger init container": {
      script: replace(migrate("cpu: 1, memory: 1Gi")),
      fails: "no more of its node",
    },
    "taking from the database": {
      script: `${replace(`${migrate("cpu: 100m, memory: 64Mi")}; s/500m/400m/; s/0.5/400m/`)}`,
      fails: "may still use",
    },
  },
});
