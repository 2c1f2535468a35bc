# A Service's Endpoints and EndpointSlices follow its pods.
# nodes: 1x2cpu/4Gi
SLICES='jsonpath={range .items[*]}{.metadata.generateName} {.metadata.labels} {.metadata.ownerReferences[*].kind} {.addressType} {.ports} {.endpoints}{"\n"}{end}'
show() { kubectl get endpointslices -l kubernetes.io/service-name="$1" -o "$SLICES" | sort; kubectl get endpoints "$1" -o jsonpath='{.metadata.labels} {.subsets}'; }
kubectl create service clusterip web --tcp=80:8080
show web
kubectl run ready --image=nginx:1.27 --labels=app=web
show web
kubectl run slow --image=nginx:1.27 --labels=app=web --override-type=strategic --overrides='{"spec":{"hostname":"slow","subdomain":"peers","containers":[{"name":"slow","ports":[{"name":"http","containerPort":81}],"readinessProbe":{"tcpSocket":{"port":81},"initialDelaySeconds":3600}}]}}'
kubectl get endpoints web -o jsonpath='{.subsets}'
kubectl label pod ready app-
show web
kubectl expose pod slow --name=peers --cluster-ip=None --port=80 --target-port=http
show peers
kubectl patch service peers -p '{"spec":{"publishNotReadyAddresses":true}}'
show peers
kubectl delete endpointslices,endpoints -l app=web >/dev/null
show peers
kubectl delete pod slow
show web
kubectl delete service web peers
kubectl get endpointslices,endpoints -l app=web
