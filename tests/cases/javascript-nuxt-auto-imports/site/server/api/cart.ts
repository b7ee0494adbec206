export default defineEventHandler(() => { // external: nuxt.defineEventHandler
  useDb(); // calls: site/server/utils/db.ts::useDb
  useCart(); // never: site/app/composables/cart.ts::useCart
  slug(); // calls: site/shared/utils/text.ts::slug
});
