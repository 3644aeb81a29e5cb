package migrate

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"etcdops/internal/install"
	"etcdops/internal/ops/relocate"
	"etcdops/internal/proptest"
)

func TestEtcdNeverStartsWithoutItsData(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		s := situation{
			rapid.SampledFrom([]install.Kind{install.Kubespray, install.Kubeadm, install.K3s, install.MicroShift}).Draw(t, "kind"),
			rapid.SampledFrom([]relocate.Link{Auto, relocate.None, relocate.Symlink, relocate.Bind}).Draw(t, "link"),
			rapid.Bool().Draw(t, "agrees"), rapid.SampledFrom([]error{nil, errors.New("flags")}).Draw(t, "uneditable"),
		}
		c, err := choose(s)
		if err != nil {
			require.NotEqual(t, Auto, s.asked)
			return
		}
		require.True(t, c.link != relocate.None || c.rewrite || c.staysStopped)
		require.True(t, !c.rewrite || (s.inventoryAgrees && !s.kind.IsProduct()))
		require.False(t, s.kind == install.MicroShift && c.link == relocate.Symlink)
	})
}
