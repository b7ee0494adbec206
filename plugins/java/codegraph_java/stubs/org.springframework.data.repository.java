package org.springframework.data.repository;

import java.util.*;

interface CrudRepository<T, ID> {
    <S extends T> S save(S entity); Optional<T> findById(ID id); Iterable<T> findAll(); Iterable<T> findAllById(Iterable<ID> ids);
    boolean existsById(ID id); long count();
}
interface ListCrudRepository<T, ID> extends CrudRepository<T, ID> { List<T> findAll(); List<T> findAllById(Iterable<ID> ids); }
