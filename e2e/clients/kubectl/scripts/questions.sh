# What kubectl asks about the server itself, and its messages for bad input.
# nodes: 1x2cpu/4Gi
kubectl auth can-i create pods
kubectl auth can-i delete nodes -A
kubectl auth can-i '*' '*' --quiet
kubectl api-resources --api-group=apps -o wide
kubectl explain pod.spec.tolerations --recursive | sed -n '1,4p; /^FIELDS/,$p'
kubectl explain deployment.spec.strategy --recursive | sed -n '1,5p; /^FIELDS/,$p'
kubectl explain pod.spec.nonsense
kubectl get nonsense
kubectl get pod absent
kubectl get pods --field-selector=spec.image=nginx
kubectl get pods -l 'a in b'
kubectl run web --image=nginx:1.27 --dry-run=client -o yaml | sed s/dnsPolicy/dnsPolice/ >typo.yaml
kubectl apply -f typo.yaml
kubectl apply -f typo.yaml --validate=warn
kubectl get pods,nodes -o name --chunk-size=1
kubectl get all
kubectl logs absent
kubectl logs web -c other
