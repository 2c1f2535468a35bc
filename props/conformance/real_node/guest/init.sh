#!/bin/sh
# The guest's first process. It turns a bare kernel into a node, with the settings on the second disk.
[ $$ -eq 1 ] || exit 1
export PATH=/usr/sbin:/usr/bin:/sbin:/bin

attach() { mkdir -p "$2" && mount -t "$1" "$1" "$2"; }
attach devtmpfs /dev
attach devpts /dev/pts
attach proc /proc
attach sysfs /sys
attach cgroup2 /sys/fs/cgroup
attach tmpfs /run
mount --make-rshared /
ln -s /proc/self/fd /dev/fd
ln -s /proc/self/fd/0 /dev/stdin
for module in virtio_pci virtio_net veth overlay; do modprobe $module; done

until [ -b /dev/nvme0n2 ]; do sleep 0.1; done
tar -xf /dev/nvme0n2 -C /etc/node
. /etc/node/settings

hostname "$NAME"
echo "$ADDRESS $NAME" >>/etc/hosts
ifconfig lo up
ifconfig eth0 "$ADDRESS" netmask 255.255.255.0 up

# Only the guest knows how much memory its kernel leaves.
if [ -n "$POD_MEMORY_KIB" ]; then
  awk -v pods="$POD_MEMORY_KIB" '/^MemTotal/ { print "systemReserved: {memory: " $2 - pods "Ki}" }' \
    /proc/meminfo >>/etc/node/kubelet.yaml
fi

# Garbage collection and preemption by signal are slow to emulate.
export GOGC=400 GODEBUG=asyncpreemptoff=1
httpd -p 127.0.0.1:80 -h /srv/registry
containerd --log-level=error &
until [ -S /run/containerd/containerd.sock ]; do sleep 0.2; done
kubelet --config=/etc/node/kubelet.yaml --kubeconfig=/etc/node/kubeconfig --node-ip="$ADDRESS"
