# A preemptor waits, nominated, while its victim stops. A more important pod takes the room that it cleared.
# node: alone
# covers: lessons/20 "The nominated node"
# covers: lessons/20 "Challenge"
WHERE='{range .items[*]}= {.metadata.name} {.status.phase} node={.spec.nodeName} nominated={.status.nominatedNodeName} grace={.metadata.deletionGracePeriodSeconds}{"\n"}{end}'
cat >newcomer.yaml <<EOF
apiVersion: v1
kind: Pod
metadata: {name: NAME}
spec:
  priorityClassName: CLASS
  containers: [{name: app, image: nginx, resources: {requests: {cpu: 1}}}]
EOF
kubectl create priorityclass medium --value=100
kubectl create priorityclass high --value=1000
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: slow}
spec:
  containers: [{name: app, image: nginx, resources: {requests: {cpu: 1}}, lifecycle: {preStop: {sleep: {seconds: 25}}}}]
EOF
kubectl wait --for=condition=Ready pod/slow --timeout=300s
sed 's/NAME/first/; s/CLASS/medium/' newcomer.yaml | kubectl apply -f -
kubectl wait --for=jsonpath={.status.nominatedNodeName}=node-1 pod/first --timeout=60s
sleep 3
kubectl get pods -o jsonpath="$WHERE"
sed 's/NAME/second/; s/CLASS/high/' newcomer.yaml | kubectl apply -f -
kubectl wait --for=condition=Ready pod/second --timeout=300s
kubectl wait --for=delete pod/slow --timeout=120s
kubectl get pods -o jsonpath="$WHERE"
