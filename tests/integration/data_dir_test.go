package integration

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"etcdops/tests/lab"
)

func moved(src, path string) args { return args{"state": "moved", "src": src, "path": path} }
func absent(path string) args     { return args{"state": "absent", "path": path} }

func dataDir(t *testing.T, more ...args) lab.Result {
	t.Helper()
	return lab.Call(t, "etcd_data_dir", args{}.With(more...))
}

func TestMoveAndRemoveRealData(t *testing.T) {
	each(t, etcdVersions, func(t *testing.T, version string) {
		m := lab.StartEtcd(t, lab.EtcdSpec{Version: version}).Members[0]
		m.Put("kept", "yes")
		src, root := m.DataDir, t.TempDir()
		job := moved(src, root+"/etcd").With(args{"link": "symlink"})
		for _, call := range []args{job, job.With(lab.Check), absent(src)} {
			dataDir(t, call).Refused("in use by a running etcd")
		}
		m.Kill()
		dataDir(t, job, lab.Check).Changed()
		require.Empty(t, lab.Files(t, root))
		require.Equal(t, "rename", dataDir(t, job).Changed().Get("method").Str)
		m.Start()
		require.Equal(t, "yes", m.Get("kept"))
		dataDir(t, job).OK()
		dataDir(t, job, args{"link": nil}).OK()
		dataDir(t, absent(src)).Refused("in use")

		m.Kill()
		dataDir(t, absent(src), lab.Check).Changed()
		require.ElementsMatch(t, []string{src, root + "/etcd"}, dataDir(t, absent(src)).Changed().Strings("removed"))
		require.Empty(t, run(t, "", "find", root, filepath.Dir(src), "-mindepth", "1"))
		dataDir(t, absent(src)).OK()
	})
}

func stoppedData(t *testing.T) string {
	m := startEtcd(t).Members[0]
	m.Kill()
	return m.DataDir
}

func TestMovesThatAreRefused(t *testing.T) {
	t.Parallel()
	src, other, host, mounts := stoppedData(t), t.TempDir(), t.TempDir(), lab.NewMounts(t)
	for _, name := range []string{"notes", "config", "app.wal", ".etcdops-0/cached"} {
		lab.WriteFile(t, other, name, data)
	}
	lab.WriteFile(t, host, "etc/fstab", []byte("# disks\r\n/dev/sdb "+other+"/disk\\040b ext4 nofail 0 0\r\n"))
	require.NoError(t, os.Symlink(src, other+"/alias"))
	before := run(t, "", "find", filepath.Dir(src), other, "-printf", "%p %s %m\n")
	for _, c := range []struct {
		call args
		want string
	}{
		{moved(src, src+"/sub"), "one inside the other"},
		{moved(src, other+"/alias/sub"), "one inside the other"},
		{moved(src, filepath.Dir(src)), "one inside the other"},
		{moved(src, "/"), "/ cannot be"},
		{moved("/", other+"/new"), "/ cannot be"},
		{absent("/tmp/.."), "/ cannot be"},
		{moved(src, other), "is not empty"},
		{moved(src, other+"/notes"), "not a directory"},
		{moved(other, t.TempDir()), "holds no etcd data"},
		{moved(src, mounts.Disk("1m")), "not enough space"},
		{moved(src, other+"/disk b/etcd"), "is not mounted"},
		{moved(src, "/etcdops-test-never-made").With(args{"require_mount": true}), "root file system"},
		{moved(src, other+"/new").With(args{"link": "bind"}), "needs systemd"},
		{absent(other), "not an etcd data directory"},
	} {
		for _, mode := range []args{lab.Check, {}} {
			mounts.Call("etcd_data_dir", c.call.With(mode), "ETCDOPS_HOST_ROOT="+host).Refused(c.want)
		}
	}
	require.Equal(t, before, run(t, "", "find", filepath.Dir(src), other, "-printf", "%p %s %m\n"))

	require.NoError(t, os.Symlink("../../wal-disk", src+"/member/more-wal"))
	dataDir(t, moved(src, other+"/new")).Refused("stranded")
	mounts.Run("mount", "-t", "tmpfs", "tmpfs", src+"/member/wal")
	mounts.Call("etcd_data_dir", moved(src, other+"/new")).Refused("mount point inside")
	mounts.Call("etcd_data_dir", absent(src)).Refused("mount point inside")
}

func TestMountPointsAtBothEnds(t *testing.T) {
	t.Parallel()
	original, mounts := stoppedData(t), lab.NewMounts(t)
	src, path := mounts.Disk("300m"), mounts.Disk("300m")
	mounts.Run("cp", "-a", original+"/member", src)
	mounts.Run("mkdir", src+"/lost+found", path+"/lost+found")
	mounts.Call("etcd_data_dir", moved(src, path).With(args{"link": "symlink"})).Refused("is a mount point")
	require.Equal(t, "copy", mounts.Call("etcd_data_dir", moved(src, path)).Changed().Get("method").Str)
	mounts.Call("etcd_data_dir", moved(src, path)).OK()
	mounts.Run("diff", "-r", original+"/member", path+"/member")
	require.Equal(t, "lost+found", mounts.Run("ls", "-A", src))

	mounts.Call("etcd_data_dir", absent(src)).OK()
	mounts.Run("touch", path+"/snapshot.db")
	mounts.Call("etcd_data_dir", absent(path)).Changed().Warned("snapshot.db is not etcd's")
	require.Equal(t, "lost+found\nsnapshot.db", mounts.Run("ls", "-A", path))
	mounts.Run("mountpoint", path)
}

func TestResetFollowsAMoveThatLeftNoLink(t *testing.T) {
	t.Parallel()
	root, e := t.TempDir(), startEtcd(t, 1, 2)
	self, wal := e.Members[0], t.TempDir()+"/wal"
	require.NoError(t, os.Symlink(filepath.Dir(self.DataDir), root+"/data"))
	lab.WriteFile(t, wal, "0-0.wal", data)
	require.NoError(t, os.Symlink(filepath.Dir(wal), root+"/journal"))
	lab.WriteFile(t, root, "etc/etcd.env", []byte("ETCD_DATA_DIR=/data/etcd\nETCD_WAL_DIR=/journal/wal\nETCD_INITIAL_ADVERTISE_PEER_URLS="+self.PeerURL))
	reset := func() lab.Result { return lab.Call(t, "etcd_reset", e.Connection(), "ETCDOPS_HOST_ROOT="+root) }

	self.Kill()
	reset().Refused("still member", "node1", "remove_member.yml")
	e.Stop()
	elsewhere := t.TempDir()
	dataDir(t, moved(self.DataDir, elsewhere+"/etcd")).Changed()
	reset().Changed().Warned("No member answers")
	require.Empty(t, run(t, "", "find", elsewhere, filepath.Dir(self.DataDir), filepath.Dir(wal), "-mindepth", "1"))
	reset().OK()
}
