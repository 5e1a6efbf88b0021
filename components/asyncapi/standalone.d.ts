declare module '@asyncapi/react-component/lib/esm/containers/AsyncApi/Standalone' {
  export { default } from '@asyncapi/react-component/lib/types/containers/AsyncApi/Standalone'
}
