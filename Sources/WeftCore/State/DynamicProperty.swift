/// A property wrapper made of `@State` and `@Environment` properties, which are connected to the
/// view that declares it as if they were the view's own.
package protocol DynamicProperty {}
