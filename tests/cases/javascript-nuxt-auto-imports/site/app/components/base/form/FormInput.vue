<template><i /></template>
