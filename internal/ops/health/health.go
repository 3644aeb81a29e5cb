// Package health reports on every member of a cluster, and changes nothing.
package health

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"etcdops/internal/cluster"
	"etcdops/internal/member"
	"etcdops/internal/task"
	"etcdops/internal/units"
	"etcdops/internal/wait"
)

// Report is a cluster's health.
type Report struct {
	ClusterID  member.ID          `json:"cluster_id,omitempty" doc:"The cluster's ID, in hexadecimal."`
	Healthy    bool               `json:"healthy" doc:"Whether every member is healthy, and no alarm is raised."`
	HasQuorum  bool               `json:"has_quorum" doc:"Whether a member served a read that a majority confirmed."`
	CanLose    int                `json:"can_lose" doc:"How many more voters may fail before quorum is lost."`
	Leader     *member.ID         `json:"leader" doc:"The leader's ID, or null."`
	Alarms     []cluster.Alarm    `json:"alarms" doc:"The alarms that are raised."`
	Members    []MemberHealth     `json:"members" doc:"Every member."`
	Connection cluster.Connection `json:"connection" doc:"How the cluster was reached."`
}

// MemberHealth is one member's part of the report. Its figures are 0 if it did not answer.
type MemberHealth struct {
	member.Member
	Healthy     bool   `json:"healthy" doc:"Whether it serves reads with quorum; for a learner, whether it follows the leader."`
	Leader      bool   `json:"leader" doc:"Whether it leads."`
	Error       string `json:"error,omitempty" doc:"Why it is unhealthy."`
	Version     string `json:"version" doc:"Its version of etcd."`
	DBSize      int64  `json:"db_size" doc:"Its database's size on disk, in bytes."`
	DBSizeInUse int64  `json:"db_size_in_use" doc:"The part of that which holds data."`
	RaftIndex   uint64 `json:"raft_index" doc:"How far its log is committed."`
}

// Table implements module.Tabular.
func (r *Report) Table() [][]string {
	rows := [][]string{{"ID", "NAME", "ROLE", "VERSION", "SIZE", "IN USE", "RAFT INDEX", "HEALTH"}}
	for _, m := range r.Members {
		role := m.Role()
		if m.Leader {
			role = "leader"
		}
		rows = append(rows, []string{m.ID.String(), m.Name, role, m.Version, units.Size(m.DBSize), units.Size(m.DBSizeInUse), fmt.Sprint(m.RaftIndex), cmp.Or(m.Error, "healthy")})
	}
	return rows
}

// Request is what must hold, and how long to wait for it.
type Request struct {
	// Require is none, quorum or all.
	Require string
	Wait    time.Duration
}

// Run probes until the requirement holds or Wait has passed.
func (r Request) Run(ctx context.Context, t *task.Task, c *cluster.Cluster) (*Report, error) {
	report := &Report{Connection: c.Connection}
	err := wait.Until(ctx, r.Wait, func() error {
		survey, err := c.Examine(ctx)
		if errors.Is(err, cluster.ErrUnreachable) {
			report = &Report{Connection: c.Connection}
			if r.Require == "none" {
				t.Warn("%v.", err)
				t.Say("No member answers.")
				return nil
			}
			return wait.Again(err)
		} else if err != nil {
			return err
		}
		report = describe(survey, c.Connection)
		summary := fmt.Sprintf("%d of %s healthy", len(survey.Faults.Healthy(survey.Members)), units.Count(len(survey.Members), "member"))
		if faults := survey.Faults.Explain(survey.Members); faults != "" {
			summary += " (" + faults + ")"
		}
		for _, alarm := range report.Alarms {
			summary += fmt.Sprintf("; alarm %s on %s", alarm.Alarm, alarm.MemberID)
		}
		t.Say("%s; %s more may fail.", summary, units.Count(report.CanLose, "voter"))
		switch {
		case !report.HasQuorum && r.Require != "none":
			return wait.Again(fmt.Errorf("%w: %s. Start the members that are down; if a majority is lost for good, see restore.yml", cluster.ErrNoQuorum, summary))
		case !report.Healthy && r.Require == "all":
			return wait.Again(fmt.Errorf("the cluster is not wholly healthy: %s", summary))
		}
		return nil
	})
	return report, err
}

func describe(survey cluster.Survey, connection cluster.Connection) *Report {
	report := &Report{
		ClusterID: survey.ClusterID, HasQuorum: survey.HasQuorum, CanLose: max(0, survey.Faults.CanLose(survey.Members)),
		Alarms: survey.Alarms, Connection: connection,
	}
	report.Healthy = survey.HasQuorum && len(survey.Faults) == 0 && len(survey.Alarms) == 0
	if survey.Leader != 0 {
		report.Leader = &survey.Leader
	}
	for _, m := range survey.Members {
		status := survey.Probes[m.ID].Status
		entry := MemberHealth{
			Member: m, Healthy: survey.Faults[m.ID] == nil, Leader: m.ID == survey.Leader,
			Version: status.GetVersion(), DBSize: status.GetDbSize(), DBSizeInUse: status.GetDbSizeInUse(), RaftIndex: status.GetRaftIndex(),
		}
		if !entry.Healthy {
			entry.Error = survey.Faults[m.ID].Error()
		}
		report.Members = append(report.Members, entry)
	}
	return report
}
