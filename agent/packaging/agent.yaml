# Settings of berth-agent.service. After a change, run: systemctl reload berth-agent
# To see what they would do on this host, run: berth agent --config /etc/berth/agent.yaml --once
apiVersion: berth/v1
kind: AgentConfiguration

# On a node that has a real kubelet, add early warnings and nothing else.
#besideKubelet: true
#taintEffect: PreferNoSchedule

#hostnameOverride: worker-1
#rootDir: /var/lib/kubelet
#metricsListen: 127.0.0.1:9745

# As in a kubelet, a list of thresholds replaces all the defaults.
#evictionHard:
#  memory.available: 100Mi
#  nodefs.available: 10%
#  nodefs.inodesFree: 5%
#  io.stall: 40%
#evictionSoft:
#  memory.available: 1Gi
#evictionSoftGracePeriod:
#  memory.available: 1m30s
#evictionMinimumReclaim:
#  nodefs.available: 500Mi
#evictionPressureTransitionPeriod: 5m

#nodeLabels:
#  topology.kubernetes.io/zone: lab-a
#registerWithTaints:
#  - {key: dedicated, value: gpu, effect: NoSchedule}
#maxPods: 110
#systemReserved:
#  cpu: 500m
#  memory: 1Gi
