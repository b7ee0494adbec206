using System.Threading;
using System.Threading.Tasks;
namespace MediatR;

[Complete] interface IRequest {} [Complete] interface IRequest<R> {} [Complete] interface INotification {}
[Complete] interface IRequestHandler<Q> { Task Handle(Q request, CancellationToken t); }
[Complete] interface IRequestHandler<Q, R> { Task<R> Handle(Q request, CancellationToken t); }
[Complete] interface INotificationHandler<N> { Task Handle(N notification, CancellationToken t); }
interface ISender { Task<R> Send<R>(IRequest<R> request, params object[] a); Task Send(object request, params object[] a); }
interface IPublisher { Task Publish(object notification, params object[] a); }
interface IMediator : ISender, IPublisher {}
