import { defineStore } from "pinia";

const useCart = defineStore("cart", { state: () => ({ size: 0 }), actions: { clear() {} } });
const useUser = defineStore("user", () => {
  function signOut() {}
  return { signOut };
});

useUser().signOut(); // calls: pinia.ts::useUser.signOut
useCart().clear(); // calls: pinia.ts::useCart.actions.clear
