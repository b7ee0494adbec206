// node:test, for the context that it passes to callbacks.

declare class TestContext {
  test(...given: ((t: TestContext) => any)[]): Promise<void>;
}
declare function test(...given: ((t: TestContext) => any)[]): Promise<void>;
declare function it(...given: ((t: TestContext) => any)[]): Promise<void>;
declare function describe(); declare function suite(); declare function run();
declare function before(); declare function after(); declare function beforeEach(); declare function afterEach();
declare class MockTracker {}
declare namespace test {
  function only(); function skip(); function todo();
  const mock: MockTracker;
  export { test, it, describe, suite, run, before, after, beforeEach, afterEach };
}
export = test;
