using Microsoft.EntityFrameworkCore;
namespace Microsoft.AspNetCore.Identity.EntityFrameworkCore;

class IdentityDbContext : DbContext {}
class IdentityDbContext<U> : DbContext { DbSet<U> Users; }
class IdentityDbContext<U, R, K> : IdentityDbContext<U> { DbSet<R> Roles; }
