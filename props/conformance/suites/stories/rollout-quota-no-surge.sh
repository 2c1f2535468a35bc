# A rollout that a full quota has stopped finishes once it may take a replica down.
# nodes: 1x2cpu/4Gi
# covers: lessons/14 "Challenge"
# covers: lessons/24 "Challenge"
kubectl create quota tight --hard=pods=3
kubectl wait quota/tight --for=jsonpath={.status.used.pods}=0 --timeout=20s
kubectl create deployment shop --image=shop:1 --replicas=3
kubectl wait deploy/shop --for=jsonpath={.status.readyReplicas}=3 --timeout=20s
kubectl set image deploy/shop shop=shop:2
kubectl get pods -o custom-columns=IMAGE:.spec.containers[0].image
kubectl patch deployment shop -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":0,"maxUnavailable":1}}}}'
kubectl rollout status deploy/shop --timeout=120s | tail -1
kubectl get pods -o custom-columns=IMAGE:.spec.containers[0].image
kubectl get deployment shop
