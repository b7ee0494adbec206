// Rows keep the type of their entity.

type Target<T> = new () => T;

export declare class SelectQueryBuilder<T> {
  select(): this; addSelect(): this; from(): this; where(): this; andWhere(): this; orWhere(): this;
  innerJoin(): this; leftJoin(): this; innerJoinAndSelect(): this; leftJoinAndSelect(): this;
  orderBy(): this; addOrderBy(): this; groupBy(): this; skip(): this; take(): this; limit(): this; offset(): this;
  setParameter(): this; setParameters(): this; withDeleted(): this;
  getOne(): Promise<T>; getOneOrFail(): Promise<T>; getMany(): Promise<T[]>; getManyAndCount(): Promise<[T[], number]>;
}

export declare class Repository<T> {
  manager: EntityManager;
  create(): T; merge(): T; preload(): Promise<T>;
  save<U>(given: U): Promise<T | U>;
  findOne(): Promise<T>; findOneBy(): Promise<T>; findOneOrFail(): Promise<T>; findOneByOrFail(): Promise<T>;
  find(): Promise<T[]>; findBy(): Promise<T[]>; findByIds(): Promise<T[]>;
  findAndCount(): Promise<[T[], number]>; findAndCountBy(): Promise<[T[], number]>;
  createQueryBuilder(): SelectQueryBuilder<T>;
  extend<U>(methods: U): this & U;
}
export { Repository as TreeRepository };

export declare class EntityManager {
  getRepository<T>(target: Target<T>): Repository<T>;
  create<T>(target: Target<T>, values?: any): T;
  save<T>(target: Target<T> | T, values?: any): Promise<T>;
  findOne<T>(target: Target<T>, options?: any): Promise<T>;
  findOneBy<T>(target: Target<T>, where?: any): Promise<T>;
  findOneOrFail<T>(target: Target<T>, options?: any): Promise<T>;
  findOneByOrFail<T>(target: Target<T>, where?: any): Promise<T>;
  find<T>(target: Target<T>, options?: any): Promise<T[]>;
  findBy<T>(target: Target<T>, where?: any): Promise<T[]>;
  createQueryBuilder<T>(target?: Target<T>, alias?: string): SelectQueryBuilder<T>;
  transaction<T>(run: (manager: EntityManager) => Promise<T>): Promise<T>;
}

export declare class QueryRunner { manager: EntityManager; }
export declare class DataSource {
  manager: EntityManager;
  initialize(): Promise<DataSource>;
  getRepository<T>(target: Target<T>): Repository<T>;
  createQueryBuilder<T>(target?: Target<T>, alias?: string): SelectQueryBuilder<T>;
  createQueryRunner(): QueryRunner;
  transaction<T>(run: (manager: EntityManager) => Promise<T>): Promise<T>;
}
export { DataSource as Connection };
export declare function getRepository<T>(target: Target<T>): Repository<T>;
export declare function getManager(): EntityManager;

export declare class BaseEntity {
  static create(): this;
  static findOne(): Promise<this>; static findOneBy(): Promise<this>;
  static findOneOrFail(): Promise<this>; static findOneByOrFail(): Promise<this>;
  static find(): Promise<this[]>; static findBy(): Promise<this[]>;
  save(): Promise<this>;
}
