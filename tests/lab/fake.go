package lab

import (
	"context"
	"net"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"google.golang.org/grpc"
)

func serve(t T, register func(*grpc.Server), options ...grpc.ServerOption) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	server := grpc.NewServer(options...)
	register(server)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return "http://" + listener.Addr().String()
}

type fakeMembers struct {
	pb.UnimplementedClusterServer
	members []*pb.Member
}

func (f *fakeMembers) MemberList(context.Context, *pb.MemberListRequest) (*pb.MemberListResponse, error) {
	return &pb.MemberListResponse{Header: &pb.ResponseHeader{ClusterId: 1, MemberId: f.members[0].ID}, Members: f.members}, nil
}

// FakeMembers serves a member list with awkward IDs, which a real etcd derives from a hash and cannot be given.
func FakeMembers(t T, ids ...uint64) string {
	fake := &fakeMembers{}
	for _, id := range ids {
		fake.members = append(fake.members, &pb.Member{ID: id, Name: "member"})
	}
	return serve(t, func(server *grpc.Server) { pb.RegisterClusterServer(server, fake) })
}
