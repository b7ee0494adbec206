using System.ComponentModel.DataAnnotations.Schema;

namespace Library;

public class Book { public int Id { get; set; } public string Title { get; set; } public Author Author { get; set; } }
public class Author { public int Id { get; set; } }
[Table("book_reviews")]
public class Review { public string Text { get; set; } }

public class Store : DbContext
{
    public DbSet<Book> Books { get; set; } = null!;
    public DbSet<Author> Authors => Set<Author>();
    public DbSet<Review> Reviews { get; set; }

    protected override void OnModelCreating(ModelBuilder model) => model.ApplyConfigurationsFromAssembly(typeof(Store).Assembly);
}
