# A node falls silent and comes back. Its pods turn unready, and only one with a short toleration is replaced.
# node: two
# covers: lessons/17 "A node dies"
# covers: lessons/17 "Challenge"
# covers: lessons/25 "See it fail"
# covers: lessons/25 "Mend the manifest"
READY='custom-columns=NAME:.metadata.name,WANTED:.spec.replicas,READY:.status.readyReplicas'
PODS='{range .items[*]}= {.metadata.labels.app} {.spec.nodeName} {.status.phase} container={.status.containerStatuses[0].ready} pod={.status.conditions[?(@.type=="Ready")].status} grace={.metadata.deletionGracePeriodSeconds}{"\n"}{end}'
cat >web.yaml <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: NAME}
spec:
  replicas: COUNT
  selector: {matchLabels: {app: NAME}}
  template:
    metadata: {labels: {app: NAME}}
    spec:
      containers: [{name: app, image: nginx}]
      affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: disk, operator: Exists}]}}]}}
      EXTRA
EOF
kubectl label node node-2 disk=ssd
sed 's/NAME/basket/; s/COUNT/2/; /EXTRA/d' web.yaml | kubectl apply -f -
sed 's/NAME/spread/; s/COUNT/2/; s|EXTRA|topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor, labelSelector: {matchLabels: {app: spread}}}]|' web.yaml | kubectl apply -f -
sed 's/NAME/quick/; s/COUNT/1/; s|EXTRA|tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}]|' web.yaml | kubectl apply -f -
for NAME in basket spread quick; do kubectl rollout status deployment/$NAME --timeout=300s; done

podlab fail node/node-2
sleep 15
echo "= nobody has noticed yet"
kubectl get deployments --no-headers -o $READY | sed 's/^/= /'
kubectl wait node/node-2 --for=jsonpath='{.spec.taints[?(@.effect=="NoExecute")].key}' --timeout=120s
sleep 5
echo "= the node controller has noticed"
kubectl get node node-2 -o jsonpath='{range .status.conditions[?(@.type=="Ready")]}= {.status} {.reason} {.message}{"\n"}{end}'
kubectl get node node-2 -o jsonpath='{range .spec.taints[*]}= {.key}:{.effect}{"\n"}{end}' | sort
kubectl get deployments --no-headers -o $READY | sed 's/^/= /'
kubectl get pods -o jsonpath="$PODS" | sort

kubectl wait deployment/quick --for=jsonpath={.status.readyReplicas}=1 --timeout=200s
echo "= the short toleration has run out"
kubectl get pods -o jsonpath="$PODS" | sort
OLD=$(kubectl get pods -l app=quick --field-selector spec.nodeName=node-2 -o name)

podlab recover node/node-2
kubectl wait --for=delete $OLD --timeout=200s
kubectl wait --for=condition=Ready node/node-2 --timeout=200s
kubectl wait --for=condition=Ready pods --all --timeout=200s
echo "= the node is back"
kubectl get pods -o jsonpath="$PODS" | sort
