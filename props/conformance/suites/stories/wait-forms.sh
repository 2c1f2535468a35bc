# Each form of `kubectl wait --for`, and its errors.
# nodes: none
kubectl run p --image=nginx --labels=app=web,text=a --port=80
kubectl run q --image=nginx --labels=app=web
kubectl wait pod/p --for=jsonpath='{.status.phase}'=Pending
kubectl wait pod p --for='jsonpath=.status.phase="Pending"' -o name
kubectl wait pod/p --for=jsonpath=status.phase
kubectl wait pod/p --for=jsonpath='{.metadata.labels}'
kubectl wait pod/p --for=jsonpath='{.spec.containers[0].ports[0].containerPort}'=80
kubectl wait pod/p --for=jsonpath='{.spec.enableServiceLinks}'=true
kubectl wait pod/p --for=jsonpath='{.status.conditions[?(@.type=="PodScheduled")].reason}'=Unschedulable
kubectl wait pod/p --for=jsonpath='{.status.conditions[?(@.type!="Ready")].reason}' --timeout=1s
kubectl wait pod/p --for=jsonpath='{.status.conditions[?(@.type!="Ready")].reason}'=Unschedulable --timeout=1s
kubectl wait pod/p --for=jsonpath='{.status.conditions[0].lastProbeTime}'='<nil>' --timeout=1s
kubectl wait pod/p --for=jsonpath='{.status.phase}'=pending --timeout=1s
kubectl wait pod/p --for=jsonpath='{.status.podIP}' --timeout=1s
kubectl wait pod/p --for=jsonpath='{.status.containerStatuses[0].ready}'=true --timeout=0
kubectl wait pod/p --for=jsonpath='{.spec.containers[3].name}'=p --timeout=1s
kubectl wait pod/p --for=jsonpath='{.metadata.labels}'=web
kubectl wait pod/p --for=jsonpath='{.spec.tolerations[*].key}'
kubectl wait pod -l app=web --for=jsonpath='{.metadata.labels.*}'=web
kubectl wait pod -l app=web --for=jsonpath='{.metadata.labels.text}'=a --timeout=1s
kubectl wait pod -l app=web --for=jsonpath='{.metadata.name}'=q --timeout=1s
kubectl wait pod/p --for=jsonpath='{.status.phase}'=
kubectl wait pod/p --for=jsonpath='{.status.phase}'=a=b
kubectl wait pod/p --for=jsonpath='{.status.phase}'==Pending
kubectl wait pod/p --for=jsonpath=
kubectl wait pod/p --for=jsonpath='{.status.phase}{.kind}'
kubectl wait pod/p --for=jsonpath='{.spec.containers[}'
kubectl wait pod/p --for=phase=Pending
kubectl wait pod/p
kubectl wait pod/p --for=condition=podscheduled=FALSE -o jsonpath='{.kind}{"\n"}'
kubectl wait pod/p --for=condition=PodScheduled=False=x --timeout=0
kubectl wait pod/absent --for=jsonpath='{.status.phase}'
kubectl wait pod -l app=none --for=jsonpath='{.status.phase}'
kubectl wait pod --for=jsonpath='{.status.phase}'
kubectl wait pod/p --for=create
kubectl wait pod -l app=web --for=CREATE
kubectl wait pod/absent --for=create --timeout=1s
kubectl wait pod -l app=none --for=create --timeout=1s
kubectl wait pod/p --for=delete --timeout=1s
kubectl wait pod/p --for=delete --timeout=0
kubectl wait pod/absent --for=delete
kubectl wait pod -l app=none --for=delete
