import { testChallenge } from "../testing.ts";

testChallenge(25, {
  right: {
    "two replicas held to each node": `
      kubectl delete deployment web
      for node in node-1 node-2; do
        sed "s/name: web }/name: web-$node }/; s/replicas: 3/replicas: 2/" web.yaml > held.yaml
        echo "      nodeSelector: { kubernetes.io/hostname: $node }" >> held.yaml
        kubectl apply -f held.yaml
      done`,
    "leaving a node failed after a try": `
      kubectl scale deployment web --replicas=4
      podlab fail node/node-1
      sleep 60`,
  },
  wrong: {
    "four replicas that are apart only by luck": {
      script: "kubectl delete deployment web; sed 's/replicas: 3/replicas: 4/' web.yaml | kubectl apply -f -",
      fails: "disk label",
    },
    "many replicas": { script: "kubectl scale deployment web --replicas=5", fails: "no more pods" },
  },
});
