# A watch sees a new pod stored, bound, taken on by its kubelet, and running, in that order.
# covers: lessons/01 "Why that node?"
STEP='{.type} {.object.status.phase} {.object.spec.nodeName} {.object.status.containerStatuses[*].state.waiting.reason}'
kubectl get pods -l run=second --watch --output-watch-events -o "jsonpath== $STEP;{\"\n\"}" >seen &
WATCH=$!
sleep 10
kubectl run second --image=nginx
kubectl wait --for=condition=Ready pod/second --timeout=300s
sleep 3
kill $WATCH
uniq <seen
