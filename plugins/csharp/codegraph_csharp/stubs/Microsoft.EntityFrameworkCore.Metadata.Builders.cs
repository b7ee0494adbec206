using System.Linq.Expressions;
namespace Microsoft.EntityFrameworkCore.Metadata.Builders;

class EntityTypeBuilder { PropertyBuilder Property(params object[] a); EntityTypeBuilder OwnsOne(string type, string name, Action<EntityTypeBuilder> configure); }
class EntityTypeBuilder<T> {
    PropertyBuilder Property(Expression<Func<T, object>> f); KeyBuilder HasKey(Expression<Func<T, object>> f); IndexBuilder HasIndex(Expression<Func<T, object>> f, params object[] a);
    ReferenceNavigationBuilder HasOne(Expression<Func<T, object>> f = null); CollectionNavigationBuilder HasMany(Expression<Func<T, object>> f = null);
    EntityTypeBuilder<T> Ignore(Expression<Func<T, object>> f); EntityTypeBuilder<T> HasQueryFilter(Expression<Func<T, bool>> f);
}
