import { BaseFormInput } from "#components"; // imports: site/app/components/base/form/FormInput.vue::FormInput
import { useCart } from "#imports";

useCart(); // calls: site/app/composables/cart.ts::useCart
resolveComponent("BaseFormInput"); // references: site/app/components/base/form/FormInput.vue::FormInput
