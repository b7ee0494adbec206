import { connect, Lease } from "./pool";

export function main(lease: Lease) {
  connect(); // calls: pool.js::connect; never: pool.d.ts::connect
  lease.release(); // calls: pool.d.ts::Lease.release
}
