using Microsoft.EntityFrameworkCore.Metadata.Builders;

namespace Library;

class AuthorMapping : IEntityTypeConfiguration<Author>
{
    public void Configure(EntityTypeBuilder<Author> author) => author.ToTable("writers");
}

class BookMapping : IEntityTypeConfiguration<Book>
{
    public void Configure(EntityTypeBuilder<Book> book) => book.HasKey(each => each.Id);
}
