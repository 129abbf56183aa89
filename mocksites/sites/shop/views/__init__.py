"""The storefront. Its paths and list parameters follow Magento."""
