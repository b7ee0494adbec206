using System.Collections.Generic;
using System.Threading.Tasks;
namespace Dapper;

static class SqlMapper {
    extension(object connection) {
        IEnumerable<T> Query<T>(string sql, params object[] a); Task<IEnumerable<T>> QueryAsync<T>(string sql, params object[] a);
        T QueryFirstOrDefault<T>(string sql, params object[] a); Task<T> QueryFirstOrDefaultAsync<T>(string sql, params object[] a);
        T QuerySingle<T>(string sql, params object[] a); Task<T> QuerySingleAsync<T>(string sql, params object[] a); Task<T> QuerySingleOrDefaultAsync<T>(string sql, params object[] a);
        T ExecuteScalar<T>(string sql, params object[] a); Task<T> ExecuteScalarAsync<T>(string sql, params object[] a);
        int Execute(string sql, params object[] a); Task<int> ExecuteAsync(string sql, params object[] a);
    }
}
