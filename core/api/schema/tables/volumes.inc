R"table(
Volume core
  name 1 string required always
  +VolumeSource 2

VolumeSource core
  hostPath 1 *HostPathVolumeSource
  emptyDir 2 *EmptyDirVolumeSource
  gcePersistentDisk 3 *GCEPersistentDiskVolumeSource
  awsElasticBlockStore 4 *AWSElasticBlockStoreVolumeSource
  gitRepo 5 *GitRepoVolumeSource
  secret 6 *SecretVolumeSource
  nfs 7 *NFSVolumeSource
  iscsi 8 *ISCSIVolumeSource
  glusterfs 9 *GlusterfsVolumeSource
  persistentVolumeClaim 10 *PersistentVolumeClaimVolumeSource
  rbd 11 *RBDVolumeSource
  flexVolume 12 *FlexVolumeSource
  cinder 13 *CinderVolumeSource
  cephfs 14 *CephFSVolumeSource
  flocker 15 *FlockerVolumeSource
  downwardAPI 16 *DownwardAPIVolumeSource
  fc 17 *FCVolumeSource
  azureFile 18 *AzureFileVolumeSource
  configMap 19 *ConfigMapVolumeSource
  vsphereVolume 20 *VsphereVirtualDiskVolumeSource
  quobyte 21 *QuobyteVolumeSource
  azureDisk 22 *AzureDiskVolumeSource
  photonPersistentDisk 23 *PhotonPersistentDiskVolumeSource
  projected 26 *ProjectedVolumeSource
  portworxVolume 24 *PortworxVolumeSource
  scaleIO 25 *ScaleIOVolumeSource
  storageos 27 *StorageOSVolumeSource
  csi 28 *CSIVolumeSource
  ephemeral 29 *EphemeralVolumeSource
  image 30 *ImageVolumeSource

HostPathVolumeSource core
  path 1 string required always
  type 2 *string enum=,BlockDevice,CharDevice,Directory,DirectoryOrCreate,File,FileOrCreate,Socket

EmptyDirVolumeSource core
  medium 1 string
  sizeLimit 2 *quantity

GCEPersistentDiskVolumeSource core
  pdName 1 string required always
  fsType 2 string
  partition 3 int32
  readOnly 4 bool

AWSElasticBlockStoreVolumeSource core
  volumeID 1 string required always
  fsType 2 string
  partition 3 int32
  readOnly 4 bool

GitRepoVolumeSource core
  repository 1 string required always
  revision 2 string
  directory 3 string

SecretVolumeSource core
  secretName 1 string
  items 2 []KeyToPath
  defaultMode 3 *int32
  optional 4 *bool

KeyToPath core
  key 1 string required always
  path 2 string required always
  mode 3 *int32

NFSVolumeSource core
  server 1 string required always
  path 2 string required always
  readOnly 3 bool

ISCSIVolumeSource core
  targetPortal 1 string required always
  iqn 2 string required always
  lun 3 int32 required always
  iscsiInterface 4 string
  fsType 5 string
  readOnly 6 bool
  portals 7 []string
  chapAuthDiscovery 8 bool
  chapAuthSession 11 bool
  secretRef 10 *LocalObjectReference
  initiatorName 12 *string

GlusterfsVolumeSource core
  endpoints 1 string required always
  path 2 string required always
  readOnly 3 bool

PersistentVolumeClaimVolumeSource core
  claimName 1 string required always
  readOnly 2 bool

RBDVolumeSource core
  monitors 1 []string required always
  image 2 string required always
  fsType 3 string
  pool 4 string
  user 5 string
  keyring 6 string
  secretRef 7 *LocalObjectReference
  readOnly 8 bool

FlexVolumeSource core
  driver 1 string required always
  fsType 2 string
  secretRef 3 *LocalObjectReference
  readOnly 4 bool
  options 5 {}string

CinderVolumeSource core
  volumeID 1 string required always
  fsType 2 string
  readOnly 3 bool
  secretRef 4 *LocalObjectReference

CephFSVolumeSource core
  monitors 1 []string required always
  path 2 string
  user 3 string
  secretFile 4 string
  secretRef 5 *LocalObjectReference
  readOnly 6 bool

FlockerVolumeSource core
  datasetName 1 string
  datasetUUID 2 string

DownwardAPIVolumeSource core
  items 1 []DownwardAPIVolumeFile
  defaultMode 2 *int32

DownwardAPIVolumeFile core
  path 1 string required always
  fieldRef 2 *ObjectFieldSelector
  resourceFieldRef 3 *ResourceFieldSelector
  mode 4 *int32

FCVolumeSource core
  targetWWNs 1 []string
  lun 2 *int32
  fsType 3 string
  readOnly 4 bool
  wwids 5 []string

AzureFileVolumeSource core
  secretName 1 string required always
  shareName 2 string required always
  readOnly 3 bool

ConfigMapVolumeSource core
  +LocalObjectReference 1
  items 2 []KeyToPath
  defaultMode 3 *int32
  optional 4 *bool

VsphereVirtualDiskVolumeSource core
  volumePath 1 string required always
  fsType 2 string
  storagePolicyName 3 string
  storagePolicyID 4 string

QuobyteVolumeSource core
  registry 1 string required always
  volume 2 string required always
  readOnly 3 bool
  user 4 string
  group 5 string
  tenant 6 string

AzureDiskVolumeSource core
  diskName 1 string required always
  diskURI 2 string required always
  cachingMode 3 *string enum=None,ReadOnly,ReadWrite
  fsType 4 *string
  readOnly 5 *bool
  kind 6 *string enum=Dedicated,Managed,Shared

PhotonPersistentDiskVolumeSource core
  pdID 1 string required always
  fsType 2 string

ProjectedVolumeSource core
  sources 1 []VolumeProjection always
  defaultMode 2 *int32

VolumeProjection core
  secret 1 *SecretProjection
  downwardAPI 2 *DownwardAPIProjection
  configMap 3 *ConfigMapProjection
  serviceAccountToken 4 *ServiceAccountTokenProjection
  clusterTrustBundle 5 *ClusterTrustBundleProjection
  podCertificate 6 *PodCertificateProjection

SecretProjection core
  +LocalObjectReference 1
  items 2 []KeyToPath
  optional 4 *bool

DownwardAPIProjection core
  items 1 []DownwardAPIVolumeFile

ConfigMapProjection core
  +LocalObjectReference 1
  items 2 []KeyToPath
  optional 4 *bool

ServiceAccountTokenProjection core
  audience 1 string
  expirationSeconds 2 *int64
  path 3 string required always

ClusterTrustBundleProjection core
  name 1 *string
  signerName 2 *string
  labelSelector 3 *LabelSelector
  optional 5 *bool
  path 4 string required always

PodCertificateProjection core
  signerName 1 string required
  keyType 2 string required
  maxExpirationSeconds 3 *int32
  credentialBundlePath 4 string
  keyPath 5 string
  certificateChainPath 6 string

PortworxVolumeSource core
  volumeID 1 string required always
  fsType 2 string
  readOnly 3 bool

ScaleIOVolumeSource core
  gateway 1 string required always
  system 2 string required always
  secretRef 3 *LocalObjectReference required
  sslEnabled 4 bool
  protectionDomain 5 string
  storagePool 6 string
  storageMode 7 string
  volumeName 8 string
  fsType 9 string
  readOnly 10 bool

StorageOSVolumeSource core
  volumeName 1 string
  volumeNamespace 2 string
  fsType 3 string
  readOnly 4 bool
  secretRef 5 *LocalObjectReference

CSIVolumeSource core
  driver 1 string required always
  readOnly 2 *bool
  fsType 3 *string
  volumeAttributes 4 {}string
  nodePublishSecretRef 5 *LocalObjectReference

EphemeralVolumeSource core
  volumeClaimTemplate 1 *PersistentVolumeClaimTemplate

PersistentVolumeClaimTemplate core
  metadata 1 ObjectMeta
  spec 2 PersistentVolumeClaimSpec required

ImageVolumeSource core
  reference 1 string
  pullPolicy 2 string enum=Always,IfNotPresent,Never
)table"
