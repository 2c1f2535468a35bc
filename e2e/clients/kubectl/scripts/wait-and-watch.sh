# Commands that hold a watch open while another changes the cluster.
# nodes: 1x2cpu/4Gi
kubectl cordon node-1
kubectl run web --image=nginx:1.27
kubectl wait pod/web --for=condition=Ready --timeout=1s
kubectl wait pod/web --for=condition=Ready >ready &
kubectl wait pod/web --for=jsonpath={.spec.nodeName}=node-1 >placed &
kubectl uncordon node-1
wait; cat ready placed
kubectl wait pod/web --for=delete >gone &
kubectl delete pod web
wait; cat gone
kubectl create configmap first
kubectl label configmap first seen=yes
kubectl get configmaps -l seen -w --output-watch-events >table &
kubectl create configmap second --from-literal=a=1
kubectl label configmap second seen=yes
kubectl patch configmap second -p '{"data":{"b":"2"}}'
kubectl label configmap first seen-
kubectl delete configmap second
until grep -q 'DELETED.*second' table; do command sleep 0.1; done; kill $!; cat table
