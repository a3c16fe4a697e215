R"table(
PersistentVolume core | A piece of storage that one claim can bind to.
  +TypeMeta 0
  metadata 1 ObjectMeta | Name, labels and other bookkeeping.
  spec 2 PersistentVolumeSpec | What you ask for.
  status 3 PersistentVolumeStatus | What the cluster last saw. Controllers write it.

PersistentVolumeSpec core | What a volume offers, and where it can be reached.
  capacity 1 {}quantity | Its size, such as storage: 10Gi.
  +PersistentVolumeSource 2
  accessModes 3 []string enum=ReadOnlyMany,ReadWriteMany,ReadWriteOnce,ReadWriteOncePod | How many nodes or pods may use it at once, and whether they may write.
  claimRef 4 *ObjectReference | The claim that has it, or that it is kept for.
  persistentVolumeReclaimPolicy 5 string enum=Delete,Recycle,Retain | What happens to it once its claim goes.
  storageClassName 6 string | Only claims of this class can have it.
  mountOptions 7 []string | Flags for mount, such as noatime.
  volumeMode 8 *string enum=Block,Filesystem | A mounted filesystem or a raw device.
  nodeAffinity 9 *VolumeNodeAffinity | The nodes that can reach it. Its pods can go nowhere else.
  volumeAttributesClassName 10 *string | The class of tunable settings, such as IOPS, to apply.

PersistentVolumeSource core | Where a volume's data lives. Set one.
  gcePersistentDisk 1 *GCEPersistentDiskVolumeSource | A Google Cloud disk, in the spelling from before CSI.
  awsElasticBlockStore 2 *AWSElasticBlockStoreVolumeSource | An Amazon EBS disk, in the spelling from before CSI.
  hostPath 3 *HostPathVolumeSource | A path on whichever node the pod lands on.
  glusterfs 4 *GlusterfsPersistentVolumeSource | A Gluster volume. Retired.
  nfs 5 *NFSVolumeSource | An NFS share.
  rbd 6 *RBDPersistentVolumeSource | A Ceph block device. Retired.
  iscsi 7 *ISCSIPersistentVolumeSource | An iSCSI disk.
  cinder 8 *CinderPersistentVolumeSource | An OpenStack disk, in the spelling from before CSI.
  cephfs 9 *CephFSPersistentVolumeSource | A Ceph filesystem. Retired.
  fc 10 *FCVolumeSource | A Fibre Channel disk.
  flocker 11 *FlockerVolumeSource | A Flocker dataset. Retired.
  flexVolume 12 *FlexPersistentVolumeSource | Storage from a driver program on the node. CSI succeeds it.
  azureFile 13 *AzureFilePersistentVolumeSource | An Azure file share, in the spelling from before CSI.
  vsphereVolume 14 *VsphereVirtualDiskVolumeSource | A vSphere disk, in the spelling from before CSI.
  quobyte 15 *QuobyteVolumeSource | A Quobyte volume. Retired.
  azureDisk 16 *AzureDiskVolumeSource | An Azure disk, in the spelling from before CSI.
  photonPersistentDisk 17 *PhotonPersistentDiskVolumeSource | A Photon disk. Retired.
  portworxVolume 18 *PortworxVolumeSource | A Portworx volume, in the spelling from before CSI.
  scaleIO 19 *ScaleIOPersistentVolumeSource | A ScaleIO volume. Retired.
  local 20 *LocalVolumeSource | A disk of one node, which nodeAffinity must name.
  storageos 21 *StorageOSPersistentVolumeSource | A StorageOS volume. Retired.
  csi 22 *CSIPersistentVolumeSource | Storage from a CSI driver.

GlusterfsPersistentVolumeSource core | A volume on Gluster servers.
  endpoints 1 string required always | The Endpoints object that lists the servers.
  path 2 string required always | Which volume.
  readOnly 3 bool | Forbids writes.
  endpointsNamespace 4 *string | Where that Endpoints object lives.

RBDPersistentVolumeSource core | A block device in a Ceph cluster.
  monitors 1 []string required always | Addresses to reach Ceph at.
  image 2 string required always | Which device.
  fsType 3 string | The format on the disk, such as ext4 or xfs.
  pool 4 string | The pool that holds it.
  user 5 string | Who to log in as.
  keyring 6 string | The key's file on the node.
  secretRef 7 *SecretReference | The Secret with the credentials.
  readOnly 8 bool | Forbids writes.

SecretReference core | Points at a Secret in any namespace.
  name 1 string | Its name.
  namespace 2 string | Its namespace.

ISCSIPersistentVolumeSource core | A disk reached over iSCSI.
  targetPortal 1 string required always | The server's address, with its port if not 3260.
  iqn 2 string required always | The target's name.
  lun 3 int32 required always | Which of the target's disks.
  iscsiInterface 4 string | The node's iSCSI interface to go through.
  fsType 5 string | The format on the disk, such as ext4 or xfs.
  readOnly 6 bool | Forbids writes.
  portals 7 []string | More addresses for the same target.
  chapAuthDiscovery 8 bool | Log in with CHAP to find targets.
  chapAuthSession 11 bool | Log in with CHAP to use the disk.
  secretRef 10 *SecretReference | The Secret with the credentials.
  initiatorName 12 *string | The name that the node goes by.

CinderPersistentVolumeSource core | An OpenStack disk.
  volumeID 1 string required always | What Cinder calls it.
  fsType 2 string | The format on the disk, such as ext4 or xfs.
  readOnly 3 bool | Forbids writes.
  secretRef 4 *SecretReference | The Secret with the credentials.

CephFSPersistentVolumeSource core | A filesystem in a Ceph cluster.
  monitors 1 []string required always | Addresses to reach Ceph at.
  path 2 string | The folder to mount. The top, if unset.
  user 3 string | Who to log in as.
  secretFile 4 string | The key's file on the node.
  secretRef 5 *SecretReference | The Secret with the credentials.
  readOnly 6 bool | Forbids writes.

FlexPersistentVolumeSource core | A volume mounted by a program on the node.
  driver 1 string required always | Which program.
  fsType 2 string | The format on the disk, such as ext4 or xfs.
  secretRef 3 *SecretReference | The Secret with the credentials.
  readOnly 4 bool | Forbids writes.
  options 5 {}string | Handed to it as they are.

AzureFilePersistentVolumeSource core | A share in Azure Files.
  secretName 1 string required always | The Secret with the account and its key.
  shareName 2 string required always | Which share.
  readOnly 3 bool | Forbids writes.
  secretNamespace 4 *string | Where that Secret lives.

ScaleIOPersistentVolumeSource core | A volume in ScaleIO.
  gateway 1 string required always | The address of its API.
  system 2 string required always | Which installation.
  secretRef 3 *SecretReference required | The Secret with the credentials.
  sslEnabled 4 bool | Talk to the gateway over TLS.
  protectionDomain 5 string | The domain that holds the pool.
  storagePool 6 string | The pool that holds the volume.
  storageMode 7 string | ThinProvisioned or ThickProvisioned.
  volumeName 8 string | Which volume.
  fsType 9 string | The format on the disk, such as ext4 or xfs.
  readOnly 10 bool | Forbids writes.

LocalVolumeSource core | A disk or folder of one node.
  path 1 string required always | Where it is on that node.
  fsType 2 *string | The format on the disk, such as ext4 or xfs.

StorageOSPersistentVolumeSource core | A volume in StorageOS.
  volumeName 1 string | Which volume.
  volumeNamespace 2 string | Its namespace in StorageOS.
  fsType 3 string | The format on the disk, such as ext4 or xfs.
  readOnly 4 bool | Forbids writes.
  secretRef 5 *ObjectReference | The Secret with the credentials.

CSIPersistentVolumeSource core | A CSI volume. It counts towards the driver's limit on a node.
  driver 1 string required always | Which driver, as CSINode lists it.
  volumeHandle 2 string required always | What the driver calls the volume.
  readOnly 3 bool | Forbids writes.
  fsType 4 string | The format on the disk, such as ext4 or xfs.
  volumeAttributes 5 {}string | Handed to the driver as they are.
  controllerPublishSecretRef 6 *SecretReference | Credentials for attaching it to a node.
  nodeStageSecretRef 7 *SecretReference | Credentials for preparing it on the node.
  nodePublishSecretRef 8 *SecretReference | Credentials for mounting it in the pod.
  controllerExpandSecretRef 9 *SecretReference | Credentials for growing the disk.
  nodeExpandSecretRef 10 *SecretReference | Credentials for growing its filesystem.

VolumeNodeAffinity core | Where a volume can be used.
  required 1 *NodeSelector | The node must match this.

PersistentVolumeStatus core | Whether a volume is taken.
  phase 1 string enum=Available,Bound,Failed,Pending,Released | Available until claimed, then Bound, and Released once the claim goes.
  message 2 string | Why, as a sentence for people.
  reason 3 string | Why, as one CamelCase word for programs.
  lastPhaseTransitionTime 4 *time | When the phase last changed.
)table"
