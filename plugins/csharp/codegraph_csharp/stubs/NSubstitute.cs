using System.Linq.Expressions;
namespace NSubstitute;

class Substitute { static T For<T>(params object[] a); }
class Arg { static T Any<T>(); static T Is<T>(Expression<Predicate<T>> f); static T Is<T>(T value); }
static class SubstituteExtensions { extension<T>(T substitute) { T Received(params int[] times); T DidNotReceive(); T ReceivedWithAnyArgs(params int[] times); T DidNotReceiveWithAnyArgs(); } }
