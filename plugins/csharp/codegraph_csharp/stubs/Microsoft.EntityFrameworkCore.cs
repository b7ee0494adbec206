using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Threading;
using System.Threading.Tasks;
using Microsoft.EntityFrameworkCore.Metadata.Builders;
namespace Microsoft.EntityFrameworkCore;

class DbContext : IDisposable, IAsyncDisposable {
    DatabaseFacade Database; DbSet<T> Set<T>(params object[] a); T Find<T>(params object[] key); ValueTask<T> FindAsync<T>(params object[] key);
    EntityEntry<T> Add<T>(T entity); ValueTask<EntityEntry<T>> AddAsync<T>(T entity, params object[] a); EntityEntry<T> Update<T>(T entity); EntityEntry<T> Remove<T>(T entity);
    EntityEntry<T> Entry<T>(T entity);
}
class DbSet<T> : IQueryable<T> {
    T Find(params object[] key); ValueTask<T> FindAsync(params object[] key);
    EntityEntry<T> Add(T entity); ValueTask<EntityEntry<T>> AddAsync(T entity, params object[] a); EntityEntry<T> Update(T entity); EntityEntry<T> Remove(T entity);
}
class DatabaseFacade {}
class EntityEntry<T> { T Entity; }
interface IDbContextFactory<C> { C CreateDbContext(); Task<C> CreateDbContextAsync(params object[] a); }
interface IIncludableQueryable<T, P> : IQueryable<T> {}
interface IEntityTypeConfiguration<T> { void Configure(EntityTypeBuilder<T> builder); }
class ModelBuilder { ModelBuilder Entity(string name, Action<EntityTypeBuilder> configure); EntityTypeBuilder<T> Entity<T>(); ModelBuilder Entity<T>(Action<EntityTypeBuilder<T>> configure); }

static class RelationalEntityTypeBuilderExtensions { extension<T>(EntityTypeBuilder<T> builder) { EntityTypeBuilder<T> ToTable(params object[] a); EntityTypeBuilder<T> ToView(params object[] a); } }
static class RelationalQueryableExtensions {
    extension<T>(IQueryable<T> s) { IQueryable<T> FromSqlRaw(string sql, params object[] a); IQueryable<T> FromSql(object sql); IQueryable<T> FromSqlInterpolated(object sql); IQueryable<T> AsSplitQuery(); }
}
static class EntityFrameworkQueryableExtensions {
    extension<T, P>(IIncludableQueryable<T, IEnumerable<P>> s) { IIncludableQueryable<T, Q> ThenInclude<Q>(Expression<Func<P, Q>> f); }
    extension<T, P>(IIncludableQueryable<T, P> s) { IIncludableQueryable<T, Q> ThenInclude<Q>(Expression<Func<P, Q>> f); }
    extension<T>(IQueryable<T> s) {
        IIncludableQueryable<T, P> Include<P>(Expression<Func<T, P>> f); IQueryable<T> Include(string path);
        IQueryable<T> AsNoTracking(); IQueryable<T> AsTracking(); IQueryable<T> IgnoreQueryFilters(); IQueryable<T> TagWith(string tag); IAsyncEnumerable<T> AsAsyncEnumerable();
        Task<List<T>> ToListAsync(CancellationToken t = default); Task<T[]> ToArrayAsync(CancellationToken t = default);
        Task<Dictionary<K, T>> ToDictionaryAsync<K>(Func<T, K> f, CancellationToken t = default); Task<Dictionary<K, V>> ToDictionaryAsync<K, V>(Func<T, K> f, Func<T, V> g, CancellationToken t = default);
        Task<T> FirstAsync(Expression<Func<T, bool>> f = null, CancellationToken t = default); Task<T> FirstAsync(CancellationToken t);
        Task<T> FirstOrDefaultAsync(Expression<Func<T, bool>> f = null, CancellationToken t = default); Task<T> FirstOrDefaultAsync(CancellationToken t);
        Task<T> SingleAsync(Expression<Func<T, bool>> f = null, CancellationToken t = default); Task<T> SingleAsync(CancellationToken t);
        Task<T> SingleOrDefaultAsync(Expression<Func<T, bool>> f = null, CancellationToken t = default); Task<T> SingleOrDefaultAsync(CancellationToken t);
        Task<bool> AnyAsync(Expression<Func<T, bool>> f = null, CancellationToken t = default); Task<bool> AnyAsync(CancellationToken t);
        Task<int> CountAsync(Expression<Func<T, bool>> f = null, CancellationToken t = default); Task<int> CountAsync(CancellationToken t);
        Task<long> LongCountAsync(Expression<Func<T, bool>> f = null, CancellationToken t = default); Task<long> LongCountAsync(CancellationToken t);
        Task<bool> AllAsync(Expression<Func<T, bool>> f, CancellationToken t = default); Task<R> SumAsync<R>(Expression<Func<T, R>> f, CancellationToken t = default);
        Task<R> MinAsync<R>(Expression<Func<T, R>> f, CancellationToken t = default); Task<R> MaxAsync<R>(Expression<Func<T, R>> f, CancellationToken t = default);
        int ExecuteDelete(); Task<int> ExecuteDeleteAsync(params object[] a); int ExecuteUpdate(object set); Task<int> ExecuteUpdateAsync(params object[] a);
    }
}
