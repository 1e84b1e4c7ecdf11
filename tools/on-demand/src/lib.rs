//! `#[on_demand]` marks the bindings that belong in a module's extras, which are downloaded later.
//!
//! A marked function calls an import, and its body becomes an export. `wasm_split_cli_support`, in
//! xtask, joins each such pair by name, and moves all the code and data that only those bodies reach
//! into a second module. That library's own attribute takes no methods, and makes a function `async`.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{
    Block, FnArg, ImplItem, Item, ReceiverKind, Signature, Type, parse_macro_input, parse_quote,
};

/// Goes above `#[wasm_bindgen]`, on a function or on an `impl` whose signatures do not say `Self`.
/// A call traps until the page has added the extras.
#[proc_macro_attribute]
pub fn on_demand(
    _: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    let original = parse_macro_input!(item as Item);
    let mut callers = original.clone();
    let bodies = match &mut callers {
        Item::Fn(function) => move_body(None, &function.sig, &mut function.block),
        Item::Impl(block) => {
            let owner = &block.self_ty;
            let bodies = block.items.iter_mut().filter_map(|item| match item {
                ImplItem::Fn(it) => Some(move_body(Some(owner), &it.sig, &mut it.block)),
                _ => None,
            });
            quote!(impl #owner { #(#bodies)* })
        }
        _ => quote!(compile_error!("#[on_demand] goes on a function or an `impl`");),
    };
    let output = quote! {
        #[cfg(not(target_family = "wasm"))] #original
        #[cfg(target_family = "wasm")] #callers
        #[cfg(target_family = "wasm")] #bodies
    };
    output.into()
}

/// Makes `block` call an import, and gives the exported function that holds what it did before.
fn move_body(owner: Option<&Type>, signature: &Signature, block: &mut Block) -> TokenStream {
    let Signature {
        ident,
        inputs,
        output,
        ..
    } = signature;
    let mut id = DefaultHasher::new();
    quote!(#owner #ident).to_string().hash(&mut id);
    let [import, export] = ["import", "export"].map(|side| {
        format!(
            "__wasm_split_00extras00_{side}_{:032x}_{ident}",
            id.finish()
        )
    });
    let (parameters, arguments): (Vec<_>, Vec<_>) = (inputs.iter())
        .map(|input| match input {
            FnArg::Receiver(it) => {
                let ReceiverKind::Reference(_, _, mutability) = it.kind else {
                    panic!("a method that is #[on_demand] must borrow `self`");
                };
                (
                    quote!(_: &#mutability #owner),
                    it.self_token.to_token_stream(),
                )
            }
            FnArg::Typed(it) => (it.to_token_stream(), it.pat.to_token_stream()),
        })
        .unzip();

    let call = parse_quote!({
        #[link(wasm_import_module = "__wasm_split_placeholder__")]
        #[allow(improper_ctypes, reason = "both sides are this crate")]
        unsafe extern "C" {
            #[link_name = #import]
            safe fn in_extras(#(#parameters),*) #output;
        }
        in_extras(#(#arguments),*)
    });
    let body = std::mem::replace(block, call);
    let name = format_ident!("{ident}_in_extras");
    quote! {
        #[unsafe(export_name = #export)]
        #[allow(improper_ctypes_definitions, reason = "both sides are this crate")]
        extern "C" fn #name(#inputs) #output #body
    }
}
