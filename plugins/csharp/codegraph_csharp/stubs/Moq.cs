using System.Linq.Expressions;
namespace Moq;

class Mock { static T Of<T>(Expression<Func<T, bool>> f = null); static Mock<T> Get<T>(T mocked); }
class Mock<T> : Mock {
    T Object; ISetup Setup(Expression<Action<T>> f); ISetup SetupGet(Expression<Action<T>> f); ISetup SetupSequence(Expression<Action<T>> f); void Verify(Expression<Action<T>> f, params object[] a);
}
class It { static T IsAny<T>(); static T Is<T>(Expression<Func<T, bool>> f); }
