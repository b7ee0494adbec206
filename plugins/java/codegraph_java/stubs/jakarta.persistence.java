package jakarta.persistence;

interface EntityManager {
    <T> T find(Class<T> type, Object... key); <T> T getReference(Class<T> type, Object key); <T> T merge(T entity);
    Query createQuery(Object query); <T> TypedQuery<T> createQuery(String query, Class<T> type);
}
interface TypedQuery<T> {
    java.util.List<T> getResultList(); T getSingleResult(); java.util.stream.Stream<T> getResultStream();
    TypedQuery<T> setParameter(Object name, Object... value); TypedQuery<T> setMaxResults(int count); TypedQuery<T> setFirstResult(int position);
}
