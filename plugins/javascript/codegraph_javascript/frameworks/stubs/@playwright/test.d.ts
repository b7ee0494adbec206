// A test's parameter has the declared fixtures, and the functions that supply them.

export interface TestType<F> {
  (title: string, body: (fixtures: F, info: any) => any): void;
  (title: string, details: any, body: (fixtures: F, info: any) => any): void;
  only: this;
  skip: this;
  fixme: this;
  fail: this;
  beforeEach(body: (fixtures: F) => any): void;
  afterEach(body: (fixtures: F) => any): void;
  beforeAll(body: (fixtures: F) => any): void;
  afterAll(body: (fixtures: F) => any): void;
  describe(); step(); use(); slow(); setTimeout(); info();
  extend<T = {}, W = {}, Suppliers = {}>(fixtures: Suppliers): TestType<F & T & W & Suppliers>;
}

export declare class Page {}
export declare class APIRequestContext {}
export declare const test: TestType<{ page: Page; request: APIRequestContext; [other: string]: any }>;
export declare function mergeTests<T>(...tests: TestType<T>[]): TestType<T>;
export default test;
