<script setup>
const cart = ref(useCart()); // calls: site/app/composables/cart.ts::useCart
const { size = 1 } = defineProps(["size"]);
</script>

<template>
  <BaseFormInput /> <!-- calls: site/app/components/base/form/FormInput.vue::FormInput -->
  <lazy-base-form-input /> <!-- calls: site/app/components/base/form/FormInput.vue::FormInput -->
  <a @click="cart.add" /> <!-- calls: site/app/composables/cart.ts::useCart.add -->
  {{ size }} <!-- references: site/app/pages/index.vue::size -->
</template>
