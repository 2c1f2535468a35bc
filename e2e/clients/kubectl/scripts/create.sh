# Every generator of `create`, which sends protobuf, and then `run`, `expose` and `autoscale`.
# nodes: 1x2cpu/4Gi
kubectl create namespace shop -o yaml
kubectl create deployment web --image=nginx:1.27 --replicas=2 --port=80 -o yaml
kubectl create deployment web --image=nginx:1.27
kubectl create deployment Web_1 --image=nginx:1.27
printf '\377\0' >blob; kubectl create configmap settings --from-literal=a=1 --from-file=blob -o yaml
kubectl create secret generic login --from-literal=user=shop -o yaml
kubectl create secret docker-registry pull --docker-server=registry.example --docker-username=a --docker-password=b -o yaml
kubectl create serviceaccount robot -o yaml
kubectl create role reader --verb=get,list --resource=pods,deployments.apps,pods/log -o yaml
kubectl create rolebinding reader --role=reader --serviceaccount=default:robot --user=a --group=b -o yaml
kubectl create clusterrole nodes --verb=get --resource=nodes -o yaml
kubectl create clusterrolebinding nodes --clusterrole=nodes --serviceaccount=default:robot -o yaml
kubectl create quota small -n shop --hard=pods=2,cpu=1500m,memory=1Gi --scopes=NotBestEffort -o yaml
kubectl create priorityclass high --value=1000 --description=first --preemption-policy=Never -o yaml
kubectl create poddisruptionbudget web --selector=app=web --max-unavailable=50% -o yaml
kubectl create job once --image=busybox -o yaml -- sleep 1000
kubectl create cronjob yearly --image=busybox --schedule='0 0 29 2 *' -o yaml -- date
kubectl create job manual --from=cronjob/yearly --dry-run=server -o jsonpath='{.metadata.ownerReferences[0].name}'
kubectl create service clusterip inner --tcp=80:8080 -o yaml
kubectl create service nodeport outer --tcp=80:http --node-port=30080 -o yaml
kubectl create service externalname away --external-name=shop.example -o yaml
kubectl create ingress web --class=edge --rule='shop.example/*=inner:80,tls=login' -o yaml
kubectl run solo --image=nginx:1.27 --env=A=1 --port=80 --labels=app=solo --restart=Never -o yaml
kubectl run trial --image=nginx:1.27 --dry-run=server
kubectl run open --image=nginx:1.27 --port=80 --expose
kubectl expose deployment web --port=8080 --target-port=80 -o yaml
kubectl expose pod solo --cluster-ip=None
kubectl autoscale deployment web --min=2 --max=5 --cpu=80% -o yaml
kubectl get deploy,services,secrets,roles,rolebindings,pdb,cronjobs,ingresses -o wide
kubectl get quota -n shop
