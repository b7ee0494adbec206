package org.springframework.data.repository;

import java.util.*;
import org.springframework.data.domain.*;

interface Repository<T, ID> {}
interface CrudRepository<T, ID> extends Repository<T, ID> {
    <S extends T> S save(S entity); Optional<T> findById(ID id); Iterable<T> findAll(); Iterable<T> findAllById(Iterable<ID> ids);
    boolean existsById(ID id); long count(); <S extends T> Iterable<S> saveAll(Iterable<S> entities);
    void delete(T entity); void deleteById(ID id); void deleteAll(Object... entities); void deleteAllById(Iterable<ID> ids);
}
interface ListCrudRepository<T, ID> extends CrudRepository<T, ID> {
    List<T> findAll(); List<T> findAllById(Iterable<ID> ids); <S extends T> List<S> saveAll(Iterable<S> entities);
}
interface PagingAndSortingRepository<T, ID> extends CrudRepository<T, ID> { Iterable<T> findAll(Sort sort); Page<T> findAll(Pageable page); }
interface ListPagingAndSortingRepository<T, ID> extends PagingAndSortingRepository<T, ID> { List<T> findAll(Sort sort); }
