R"table(
PersistentVolume core
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 PersistentVolumeSpec
  status 3 PersistentVolumeStatus

PersistentVolumeSpec core
  capacity 1 {}quantity
  +PersistentVolumeSource 2
  accessModes 3 []string enum=ReadOnlyMany,ReadWriteMany,ReadWriteOnce,ReadWriteOncePod
  claimRef 4 *ObjectReference
  persistentVolumeReclaimPolicy 5 string enum=Delete,Recycle,Retain
  storageClassName 6 string
  mountOptions 7 []string
  volumeMode 8 *string enum=Block,Filesystem
  nodeAffinity 9 *VolumeNodeAffinity
  volumeAttributesClassName 10 *string

PersistentVolumeSource core
  gcePersistentDisk 1 *GCEPersistentDiskVolumeSource
  awsElasticBlockStore 2 *AWSElasticBlockStoreVolumeSource
  hostPath 3 *HostPathVolumeSource
  glusterfs 4 *GlusterfsPersistentVolumeSource
  nfs 5 *NFSVolumeSource
  rbd 6 *RBDPersistentVolumeSource
  iscsi 7 *ISCSIPersistentVolumeSource
  cinder 8 *CinderPersistentVolumeSource
  cephfs 9 *CephFSPersistentVolumeSource
  fc 10 *FCVolumeSource
  flocker 11 *FlockerVolumeSource
  flexVolume 12 *FlexPersistentVolumeSource
  azureFile 13 *AzureFilePersistentVolumeSource
  vsphereVolume 14 *VsphereVirtualDiskVolumeSource
  quobyte 15 *QuobyteVolumeSource
  azureDisk 16 *AzureDiskVolumeSource
  photonPersistentDisk 17 *PhotonPersistentDiskVolumeSource
  portworxVolume 18 *PortworxVolumeSource
  scaleIO 19 *ScaleIOPersistentVolumeSource
  local 20 *LocalVolumeSource
  storageos 21 *StorageOSPersistentVolumeSource
  csi 22 *CSIPersistentVolumeSource

GlusterfsPersistentVolumeSource core
  endpoints 1 string required always
  path 2 string required always
  readOnly 3 bool
  endpointsNamespace 4 *string

RBDPersistentVolumeSource core
  monitors 1 []string required always
  image 2 string required always
  fsType 3 string
  pool 4 string
  user 5 string
  keyring 6 string
  secretRef 7 *SecretReference
  readOnly 8 bool

SecretReference core
  name 1 string
  namespace 2 string

ISCSIPersistentVolumeSource core
  targetPortal 1 string required always
  iqn 2 string required always
  lun 3 int32 required always
  iscsiInterface 4 string
  fsType 5 string
  readOnly 6 bool
  portals 7 []string
  chapAuthDiscovery 8 bool
  chapAuthSession 11 bool
  secretRef 10 *SecretReference
  initiatorName 12 *string

CinderPersistentVolumeSource core
  volumeID 1 string required always
  fsType 2 string
  readOnly 3 bool
  secretRef 4 *SecretReference

CephFSPersistentVolumeSource core
  monitors 1 []string required always
  path 2 string
  user 3 string
  secretFile 4 string
  secretRef 5 *SecretReference
  readOnly 6 bool

FlexPersistentVolumeSource core
  driver 1 string required always
  fsType 2 string
  secretRef 3 *SecretReference
  readOnly 4 bool
  options 5 {}string

AzureFilePersistentVolumeSource core
  secretName 1 string required always
  shareName 2 string required always
  readOnly 3 bool
  secretNamespace 4 *string

ScaleIOPersistentVolumeSource core
  gateway 1 string required always
  system 2 string required always
  secretRef 3 *SecretReference required
  sslEnabled 4 bool
  protectionDomain 5 string
  storagePool 6 string
  storageMode 7 string
  volumeName 8 string
  fsType 9 string
  readOnly 10 bool

LocalVolumeSource core
  path 1 string required always
  fsType 2 *string

StorageOSPersistentVolumeSource core
  volumeName 1 string
  volumeNamespace 2 string
  fsType 3 string
  readOnly 4 bool
  secretRef 5 *ObjectReference

CSIPersistentVolumeSource core
  driver 1 string required always
  volumeHandle 2 string required always
  readOnly 3 bool
  fsType 4 string
  volumeAttributes 5 {}string
  controllerPublishSecretRef 6 *SecretReference
  nodeStageSecretRef 7 *SecretReference
  nodePublishSecretRef 8 *SecretReference
  controllerExpandSecretRef 9 *SecretReference
  nodeExpandSecretRef 10 *SecretReference

VolumeNodeAffinity core
  required 1 *NodeSelector

PersistentVolumeStatus core
  phase 1 string enum=Available,Bound,Failed,Pending,Released
  message 2 string
  reason 3 string
  lastPhaseTransitionTime 4 *time
)table"
