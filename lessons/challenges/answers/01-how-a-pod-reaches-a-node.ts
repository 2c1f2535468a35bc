import { testChallenge } from "../testing.ts";

testChallenge(1, {
  right: {
    "labelling every node while the others are closed": `
      kubectl cordon kube-node1 kube-node3
      kubectl label nodes --all disk=ssd`,
  },
  wrong: {
    "labelling another node": { script: "kubectl label node kube-node1 disk=ssd", fails: "on kube-node2" },
    "recreating the pod with a node's name": {
      script: `
        kubectl delete pod db
        sed 's/nodeSelector: .*/nodeName: kube-node2/' db.yaml | kubectl apply -f -`,
      fails: "neither changed nor recreated",
    },
  },
});
